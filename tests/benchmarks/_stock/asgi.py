from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from cardsite.asgi import application as ours

application = ProtocolTypeRouter(ours.application_mapping | {"http": get_asgi_application()})
