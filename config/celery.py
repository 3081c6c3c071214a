from celery import Celery

app = Celery("roundkeeper")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Request threads look the app up by themselves, and would otherwise get a blank one.
app.set_default()
