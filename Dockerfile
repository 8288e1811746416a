FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir "/source[postgres]" && rm -r /source
RUN useradd --create-home guanjia && install -d -o guanjia /data

USER guanjia
ENV GUANJIA_DATA_DIR=/data GUANJIA_TIMEZONE=Asia/Shanghai PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["guanjia"]
CMD ["serve", "--host", "0.0.0.0", "--no-open"]
