groups:
  - name: hotboard
    rules:
      - alert: HotboardProcessDown
        expr: (up{job="hotboard"} or hotboard_process_up) < 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} {{ $labels.process }} does not answer scrapes."

      - alert: HotboardStoreDown
        expr: hotboard_store_up < 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach {{ $labels.store }}."

      - alert: HotboardRequestsFail
        expr: >-
          sum(rate(hotboard_request_errors_total{code=~"INTERNAL_SERVER_ERROR|UNAVAILABLE"}[5m]))
          / sum(rate(hotboard_request_seconds_count[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail through no fault of the client's."

      - alert: HotboardQueriesSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(hotboard_request_seconds_bucket{kind="query"}[5m]))) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "One query in 20 takes over {{ $value | humanizeDuration }}."

      - alert: HotboardEventLoopBusy
        expr: (nodejs_eventloop_lag_p99_seconds and on (instance) hotboard_pool_waiting) > 0.2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is short of CPU. Add a process."

      - alert: HotboardPoolExhausted
        expr: rate(hotboard_pool_wait_seconds_total[5m]) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Statements queue for connections on {{ $labels.instance }}. Look for lock waits, or raise HOTBOARD_DATABASE_POOL."

      - alert: HotboardOutboxLate
        expr: max by (consumer) (hotboard_outbox_oldest_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.consumer }} is {{ $value | humanizeDuration }} behind. Is a worker running?"

      - alert: HotboardEventsSetAside
        expr: max by (consumer) (hotboard_outbox_set_aside) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.consumer }} gave up on {{ $value }} events. `hotboard status` says why."

      - alert: HotboardScheduleFails
        expr: sum by (schedule) (increase(hotboard_schedule_runs_total{result="failed"}[15m])) > 3
        labels: { severity: warning }
        annotations:
          summary: "The schedule {{ $labels.schedule }} keeps failing. The workers' log says why."
