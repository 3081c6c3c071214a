import gc

from hypothesis import HealthCheck, settings

from roundkeeper.translations import compile_catalogues

# The same examples on every run, however busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    is_xdist_worker = hasattr(config, "workerinput")
    if not is_xdist_worker:
        compile_catalogues()


def pytest_collection_finish():
    """As in the server: what is loaded by now lasts, so collections need not look through it."""
    gc.freeze()
    gc.set_threshold(20_000)
