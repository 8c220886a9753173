# From the project's top folder: docker build -f docs/deploy/Dockerfile -t cardsite .
FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[cluster]' \
    && rm -r /source \
    && useradd --system cardsite \
    && install -d -o cardsite -m 700 /data

USER cardsite
ENV CARDSITE_DATA=/data
# A container's own address is of no use to anyone who is invited.
ENV CARDSITE_NETWORK_ORIGIN=off
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cardsite"]
CMD ["serve", "--host", "0.0.0.0"]
