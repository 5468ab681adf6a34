# scripts/check-image runs these steps where there is no Docker engine.
FROM python:3.11-slim AS build
RUN python -m venv /opt/uv && /opt/uv/bin/pip install --quiet uv
WORKDIR /source
ENV UV_COMPILE_BYTECODE=1
COPY requirements.txt .
RUN /opt/uv/bin/uv venv --quiet --python python /opt/axiom \
    && /opt/uv/bin/uv pip install --quiet --python /opt/axiom --requirements requirements.txt
COPY . .
RUN /opt/uv/bin/uv pip install --quiet --python /opt/axiom --no-deps .
# This data folder, and the key that is made in it, stay behind in this stage.
ENV AXIOM_DATA_DIR=/source/data AXIOM_MODEL_DIR=/opt/axiom/model AXIOM_STATIC_DIR=/opt/axiom/static
RUN /opt/axiom/bin/axiom shell -v 0 -c "from knowledge.search import vectors; vectors.download()" \
    && /opt/axiom/bin/axiom collectstatic --noinput -v 0 \
    && chmod -R a+rX /opt/axiom/model

FROM python:3.11-slim
RUN useradd --create-home --uid 1000 axiom
RUN install -d -o axiom -m 700 /data
COPY --from=build /opt/axiom /opt/axiom
ENV PATH=/opt/axiom/bin:$PATH AXIOM_DATA_DIR=/data HF_HUB_OFFLINE=1
ENV AXIOM_MODEL_DIR=/opt/axiom/model AXIOM_STATIC_DIR=/opt/axiom/static
USER axiom
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s \
    CMD no_proxy=127.0.0.1 python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"
CMD ["axiom", "serve", "--host", "0.0.0.0", "--port", "8000"]
