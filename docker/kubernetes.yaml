# Replicas that share a PostgreSQL database of yours. Push the image where the cluster can pull it, name it below, then:
#
#   kubectl create secret generic grotto --from-literal=token=SECRET --from-literal=database=postgresql://...
#   kubectl apply --filename kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: grotto
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app: grotto }
  template:
    metadata:
      labels: { app: grotto }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would be variables named GROTTO_..., like the daemon's settings
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        fsGroup: 7420
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: grotto }
      containers:
        - name: grottod
          image: grotto:0.1.0
          ports:
            - { name: http, containerPort: 7420 }
          env:
            - name: GROTTO_TOKEN
              valueFrom:
                secretKeyRef: { name: grotto, key: token }
            - name: GROTTO_DATABASE
              valueFrom:
                secretKeyRef: { name: grotto, key: database }
          # The daemon starts as many workers as the CPU limit allows.
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { cpu: "2", memory: 2Gi }
          # /healthz stays 200 while the database is away: replicas then still serve the caves that they hold.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          lifecycle:
            # The Service goes on sending requests for a moment after a pod is told to stop.
            preStop:
              exec: { command: [sleep, "5"] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: temporary, mountPath: /tmp }
      volumes:
        - { name: data, emptyDir: {} }
        - { name: temporary, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: grotto
spec:
  selector: { app: grotto }
  ports:
    - { name: http, port: 7420, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: grotto
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: grotto }
