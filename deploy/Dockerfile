# From the top of a clone: docker build -f deploy/Dockerfile -t shuffleup .

FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/shuffleup \
    && /opt/shuffleup/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --system --create-home shuffleup \
    && install --directory --owner shuffleup --mode 700 /data
COPY --from=build /opt/shuffleup /opt/shuffleup
ENV PATH=/opt/shuffleup/bin:$PATH SHUFFLEUP_DATA=/data PYTHONUNBUFFERED=1
USER shuffleup
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["shuffleup"]
CMD ["serve"]
