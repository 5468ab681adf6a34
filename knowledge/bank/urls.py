from django.urls import path

from knowledge.bank import views

app_name = "knowledge"
urlpatterns = [
    path("graphs/<str:signed>.svg", views.graph, name="graph"),
    path("pictures/<slug:name>.webp", views.picture, name="picture"),
]
