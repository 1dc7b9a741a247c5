FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/yazdah && /opt/yazdah/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/yazdah /opt/yazdah
# Numba reads its cache only from a folder that it can write to.
RUN useradd --uid 10011 yazdah && install -d -o yazdah -g yazdah /data /var/cache/yazdah
USER 10011
# The cache's key names the processor, so kernels for the builder's own would be of no use on another.
ARG CPU=generic
ENV PATH=/opt/yazdah/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/yazdah \
    NUMBA_CPU_NAME=$CPU \
    NUMBA_CPU_FEATURES="" \
    YAZDAH_DB=/data/yazdah.sqlite3
RUN python -c "from yazdah import warmup; warmup.warm_up_everything()"
VOLUME /data
EXPOSE 8011
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8011); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["yazdah"]
CMD ["serve"]
