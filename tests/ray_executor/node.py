"""One Ray node on loopback, as a program. It prints the cluster's address and lives until its
input ends. Unlike `ray start`, it leaves no record for other programs on the machine to find."""

import json
import sys

from ray._private.node import Node
from ray._private.parameter import RayParams

from semwarehouse_ingestion.engine.executors.ray_settings import NO_ACCELERATORS, without_api_server

# So that a dead node is noticed in two seconds and not in twenty.
QUICK_TO_NOTICE = {
    "health_check_initial_delay_ms": 0,
    "health_check_period_ms": 500,
    "health_check_failure_threshold": 3,
}
# Workers that no task asks for, and figures that nobody reads, take much of these tests' time.
IDLE = {
    "enable_worker_prestart": False,
    "prestart_worker_first_driver": False,
    "enable_metrics_collection": False,
    "event_stats": False,
    "task_events_report_interval_ms": 0,
}

options = json.loads(sys.argv[1])
is_head = "gcs_address" not in options
parameters = RayParams(
    node_ip_address="127.0.0.1",
    object_store_memory=80 * 2**20,
    include_dashboard=False,
    include_log_monitor=False,
    no_monitor=True,
    node_manager_port=0,
    min_worker_port=0,
    max_worker_port=0,
    dashboard_agent_listen_port=0,
    _system_config=QUICK_TO_NOTICE | IDLE if is_head else {},
    **NO_ACCELERATORS,
    **options,
)
with without_api_server():
    node = Node(parameters, head=is_head)
print("ready", node.gcs_address, flush=True)
sys.stdin.read()
