<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="dev.suture.temporal.PollerLogLimit"/>
    <encoder>
      <charset>UTF-8</charset>
      <!-- One line each: no control character from outside, and no stack trace. -->
      <pattern>%d{"yyyy-MM-dd'T'HH:mm:ss.SSSX",UTC} %-5level %logger{0}: %replace(%replace(%msg %ex{0}){'\p{Cc}+', ' '}){' +\z', ''}%nopex%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.suture" level="${SUTURE_LOG_LEVEL:-INFO}"/>
  <!-- A failed attempt is routine, and the run reports it in better words. -->
  <logger name="io.temporal.internal.activity" level="ERROR"/>
  <logger name="io.temporal.internal.worker.ActivityWorker" level="ERROR"/>
  <!-- These may quote what a target sent. -->
  <logger name="io.fabric8" level="OFF"/>
  <!-- It reports a failed start itself, as well as throwing. -->
  <logger name="io.javalin" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
