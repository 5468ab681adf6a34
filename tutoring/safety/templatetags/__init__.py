"""The template tags that put alerts and their warnings on other apps' pages."""
