from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from config.bodies import with_body_limit
from config.queueing import taking_turns

pages = taking_turns(with_body_limit(get_asgi_application()))

from roundkeeper.demo.doors import with_demo_doors  # noqa: E402 (models load only once Django is set up)
from roundkeeper.pulse import WhileRedisAnswers  # noqa: E402
from roundkeeper.socket import routes  # noqa: E402

sockets = AuthMiddlewareStack(with_demo_doors(URLRouter(routes)))
if settings.REDIS_URL:
    sockets = WhileRedisAnswers(sockets)
application = ProtocolTypeRouter({"http": with_demo_doors(pages), "websocket": sockets})
