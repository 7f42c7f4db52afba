# The pinned userland of a lane that runs on the CPU. `root/` is unpacked from a lock by
# `paddle-repro env build --runtime docker`, so no registry or base image is involved.
FROM scratch
COPY root/ /
ENV PATH=/usr/bin HOME=/tmp
WORKDIR /work
# The command must not be PID 1, which ignores its own SIGFPE and reports abort() as 139.
ENTRYPOINT ["/usr/bin/bash", "-c", "\"$@\"; exit $?", "repro"]
CMD ["bash"]
