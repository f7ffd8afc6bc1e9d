# Needs an image, a ConfigMap and a Secret: see docs/deployment.md.
apiVersion: apps/v1
kind: Deployment
metadata: {name: startrace-replicas}
spec:
  # HAProxy learns of pods through DNS, which may be 30 s behind. So an old pod stays until a new
  # one has been ready for longer than that.
  minReadySeconds: 40
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {app: startrace-replicas}
  template:
    metadata:
      labels: {app: startrace-replicas}
    spec:
      # Service links would add variables that start with STARTRACE_, as the server's settings do.
      enableServiceLinks: false
      # The sum of preStop, the shutdown delay and the grace period, with 5 s to spare.
      terminationGracePeriodSeconds: 58
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: server
          image: startrace:0.1.0
          env:
            - {name: STARTRACE_MEMORY, value: 1536MiB}
            - {name: STARTRACE_SHUTDOWN_DELAY, value: 3s}
            - {name: STARTRACE_GRACE, value: 10s}
            - {name: STARTRACE_LOG_FORMAT, value: json}
            - name: STARTRACE_TOKEN
              valueFrom:
                secretKeyRef: {name: startrace, key: token}
          # An eviction ignores minReadySeconds, so a pod also keeps serving until DNS has dropped it.
          lifecycle:
            preStop: {exec: {command: [sleep, "40"]}}
          readinessProbe: {grpc: {port: 50051}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {grpc: {port: 50051}, timeoutSeconds: 5}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext: {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false}
          volumeMounts: [{name: tables, mountPath: /var/cache/startrace}]
      volumes: [{name: tables, emptyDir: {}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: startrace-replicas}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: startrace-replicas}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: startrace-replicas}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: startrace-replicas}
  minReplicas: 2
  # haproxy.cfg has room for 32, which leaves some for a rolling update.
  maxReplicas: 16
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}
---
# Headless, so that its name gives HAProxy the address of every ready replica.
apiVersion: v1
kind: Service
metadata: {name: startrace-replicas}
spec:
  clusterIP: None
  selector: {app: startrace-replicas}
  ports: [{name: grpc, port: 50051}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: startrace-haproxy}
spec:
  replicas: 2
  selector:
    matchLabels: {app: startrace-haproxy}
  template:
    metadata:
      labels: {app: startrace-haproxy}
    spec:
      containers:
        - name: haproxy
          image: haproxy:2.6-alpine
          env:
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            - {name: REPLICAS, value: startrace-replicas.$(NAMESPACE).svc.cluster.local}
          # The Service sends connections here until every node has learned that the pod is ending.
          lifecycle:
            preStop: {exec: {command: [sleep, "10"]}}
          readinessProbe: {httpGet: {path: /balancer-ready, port: 50051}}
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 512Mi}
          volumeMounts: [{name: config, mountPath: /usr/local/etc/haproxy}]
      volumes: [{name: config, configMap: {name: startrace-haproxy}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: startrace-haproxy}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: startrace-haproxy}
---
apiVersion: v1
kind: Service
metadata: {name: startrace}
spec:
  selector: {app: startrace-haproxy}
  ports: [{name: grpc, port: 50051}]
