"""PostgreSQL, Redis, nginx and Caddy servers on loopback, which a test may stop and start."""

import os
import re
import shutil
import signal
import socket
import socketserver
import ssl
import struct
import subprocess
import tempfile
from pathlib import Path
from threading import Thread

import psycopg
import redis

from tests.support import ROOT, eventually, missing
from tests.support.servers import Process

HOST = "poker.test"


def program(name, *folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return shutil.which(name, path=path) or missing(f"Needs {name}.")


def free_port():
    """A port below the ephemeral range, so that nothing takes it while its server is down."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        try:
            with socket.create_server(("127.0.0.1", port)):
                return port
        except OSError:
            continue


class Service:
    user = None
    stop_signal = signal.SIGKILL
    process = None
    variables = {}

    def __enter__(self):
        # Not under pytest's folder, which only its owner may enter.
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="shuffleup-drill-")), free_port()
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *failure):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "output.log"
        options = {"user": self.user, "cwd": self.folder, "env": os.environ | self.variables}
        self.process = Process(self.command(), log, **options)
        eventually(lambda: self.process.child.poll() is not None or self.answers(), 60)
        assert self.process.child.poll() is None, self.process.output

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process:
            self.process.child.send_signal(self.stop_signal)
            self.process.child.wait(30)


class PostgreSQL(Service):
    user = "postgres" if os.name == "posix" and os.getuid() == 0 else None  # not root
    stop_signal = getattr(signal, "SIGQUIT", None)  # stops it as a crash would

    @property
    def url(self):
        return f"postgresql://shuffleup@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        initdb = program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        self.server = Path(initdb).resolve().with_name("postgres")
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["-U", "shuffleup", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        command = [initdb, "-D", "data", *options]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def command(self):
        # The machine stays up, so what has been written need not reach its disk.
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.server, "-D", "data", *where, "-c", "fsync=off", "-c", "autovacuum=off"]

    def answers(self):
        try:
            return bool(self.ask("SELECT 1"))
        except psycopg.OperationalError:
            return False

    def ask(self, query):
        with psycopg.connect(self.url, autocommit=True) as connection:
            return connection.execute(query).fetchall()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [program("redis-server"), *where, "--save", ""]

    def subscribers(self):
        """The ports of the clients that subscribe to a channel."""
        with redis.Redis.from_url(self.url) as client:
            return {int(info["addr"].split(":")[1]) for info in client.client_list("pubsub")}

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class NameServer(socketserver.UDPServer):
    """Stands in for Docker's. It gives each name the address in `addresses`, or else 127.0.0.1."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.addresses = {}
        Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request, client):
        query = request[0]
        name = query[13 : 13 + query[12]].decode()
        header = query[:2] + struct.pack("!5H", 0x8180, 1, 1, 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)  # the question's name, and type A
        address = socket.inet_aton(self.addresses.get(name, "127.0.0.1"))
        self.socket.sendto(header + query[12:] + record + address, client)


class Nginx(Service):
    """deploy/nginx.conf, with nothing changed but its addresses and paths."""

    stop_signal = signal.SIGTERM  # a kill would leave its workers behind

    def __init__(self):
        self.web_ports, self.plain_port = (free_port(), free_port()), free_port()
        self.names = NameServer()

    def __exit__(self, *failure):
        super().__exit__()
        self.names.shutdown()
        self.names.server_close()

    @property
    def url(self):
        return f"https://{HOST}:{self.port}"

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    @property
    def requests(self):
        return (self.folder / "access.log").read_text()

    def prepare(self):
        self.folder.chmod(0o755)
        certify = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
            f"-subj /CN={HOST} -addext subjectAltName=DNS:{HOST},IP:127.0.0.1 "
            "-keyout privkey.pem -out fullchain.pem"
        )
        command = [program("openssl"), *certify.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temp_paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in spools)
        changes = {
            "web1:8000": f"web1:{self.web_ports[0]}",
            "web2:8000": f"web2:{self.web_ports[1]}",
            "127.0.0.11": f"127.0.0.1:{self.names.server_address[1]}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/nginx/tls": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "\nhttp {": f"\nhttp {{ {temp_paths}",
        }
        text = (ROOT / "deploy" / "nginx.conf").read_text()
        for example, here in changes.items():
            assert example in text
            text = text.replace(example, here)
        assert text.count("listen ") == text.count("listen 127.0.0.1:")
        (self.folder / "nginx.conf").write_text(text)

    def command(self):
        user = "user daemon;" if os.getuid() == 0 else ""  # the default's group may not exist
        settings = ["-c", self.folder / "nginx.conf", "-g", f"daemon off; pid nginx.pid; {user}"]
        nginx = program("nginx", "/usr/sbin")
        version = subprocess.run([nginx, "-v"], capture_output=True, text=True).stderr
        if [int(part) for part in re.findall(r"\d+", version)[:3]] < [1, 27, 3]:
            missing("Needs nginx 1.27.3 or newer.")
        return [nginx, "-p", self.folder, "-e", "stderr", *settings]


class Caddy(Service):
    """deploy/small/Caddyfile, on loopback, with a certificate from Caddy's own authority."""

    def __init__(self):
        self.web_port, self.plain_port = free_port(), free_port()

    @property
    def url(self):
        return f"https://{HOST}:{self.port}"

    @property
    def trust(self):
        return ssl.create_default_context(cafile=next(self.folder.rglob("root.crt")))

    def prepare(self):
        options = (
            *("admin off", "default_bind 127.0.0.1", "local_certs", "skip_install_trust"),
            *(f"http_port {self.plain_port}", f"https_port {self.port}"),
        )
        text = (ROOT / "deploy" / "small" / "Caddyfile").read_text()
        assert text.count("\n{\n") == 1
        text = text.replace("\n{\n", "\n".join(["\n{", *options, ""]))
        (self.folder / "Caddyfile").write_text(text)
        self.variables = {
            "SHUFFLEUP_URL": self.url,
            "SHUFFLEUP_UPSTREAM": f"127.0.0.1:{self.web_port}",
            "XDG_CONFIG_HOME": str(self.folder),
            "XDG_DATA_HOME": str(self.folder),
        }

    def command(self):
        return [program("caddy"), "run", "--config", "Caddyfile"]

    def answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as connection:
                self.trust.wrap_socket(connection, server_hostname=HOST).close()
        except (OSError, StopIteration):
            return False
        return True
