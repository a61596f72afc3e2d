# From the repository's root: docker build -f docker/Dockerfile -t grotto .
# BASE is Debian 12 or later, or a system like it: both stages use apt.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
# The packages have a layer of their own, which a change to the source leaves cached.
COPY tools/common.sh tools/need.sh tools/packages tools/
RUN tools/need.sh build node package
COPY . .
RUN ./run build && cpack -G DEB --config build/CPackConfig.cmake -B /packages

FROM ${BASE}
# The package names the libraries that it needs. curl is for the health check.
COPY --from=build /packages/grotto_*.deb /tmp/grotto.deb
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/grotto.deb curl \
    && rm -rf /tmp/grotto.deb /var/lib/apt/lists/* \
    && useradd --uid 7420 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin grotto \
    && install -d -o grotto -g grotto -m 700 /data

# Off loopback the daemon needs a token. Unless GROTTO_TOKEN gives one, it makes its own and keeps it in /data.
ENV GROTTO_LISTEN=0.0.0.0:7420 GROTTO_DATA=/data
# A number, so that Kubernetes can tell that it is not root.
USER 7420:7420
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=5s --timeout=3s --start-period=10s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:${GROTTO_LISTEN##*:}/healthz"
ENTRYPOINT ["grottod"]
