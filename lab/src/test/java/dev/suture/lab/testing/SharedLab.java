package dev.suture.lab.testing;

import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Pace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The one lab of this JVM. A class with {@code @ExtendWith(SharedLab.class)} takes it as a {@link
 * Lab} parameter or from {@link #lab()}. Other classes use it at the same time, so keep to
 * namespaces of your own. Its logs stay under {@code target/labs}.
 */
public final class SharedLab implements BeforeAllCallback, ParameterResolver {
  /** How long a test waits for anything. Also Awaitility's default here. */
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  /** For {@code @ResourceLock}: a cluster has one Harbor. */
  public static final String HARBOR = "harbor";

  private static final AtomicInteger NAMES = new AtomicInteger();
  private static Lab lab;

  public static synchronized Lab lab() {
    if (lab == null) {
      Awaitility.setDefaultTimeout(PATIENCE);
      Awaitility.setDefaultPollDelay(Duration.ZERO);
      Awaitility.setDefaultPollInterval(Duration.ofMillis(100));
      // Otherwise a waiting test would be failed by a stray thread of another.
      Awaitility.doNotCatchUncaughtExceptionsByDefault();
      lab = Lab.start(newFolder(), Pace.TEST);
      Runtime.getRuntime().addShutdownHook(new Thread(lab::close));
    }
    return lab;
  }

  /** A name that no other test has, fit for a namespace. */
  public static String unique(String prefix) {
    return prefix + "-" + NAMES.incrementAndGet();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Lab.class, key -> lab());
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Lab.class;
  }

  @Override
  public Lab resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return lab();
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("target", "labs")), "lab");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
