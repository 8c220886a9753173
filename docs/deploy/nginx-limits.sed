# sed -i -f docs/deploy/nginx-limits.sed /etc/nginx/nginx.conf
# A socket takes two of a worker's connections, and Debian allows 768. No site's file can
# raise that, or the limit on open files. Running this again changes nothing.
/^\s*worker_rlimit_nofile\s/d
s/^events\b/worker_rlimit_nofile 20000;\n&/
s/\bworker_connections\s\+[0-9]\+/worker_connections 16384/
