package dev.suture.kubeconfig;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy as kubectl does: the kubeconfig's, or the environment's except for loopback. */
final class Proxies {
  private static final Pattern LOOPBACK =
      Pattern.compile("\\w+://(localhost|127(\\.\\d+){3}|\\[::1])([:/].*)?");

  private Proxies() {}

  static void apply(Config config, @Nullable String proxyUrl) {
    if (proxyUrl != null) {
      config.setHttpsProxy(proxyUrl);
      config.setHttpProxy(proxyUrl);
      return;
    }
    String proxy = variable("HTTPS_PROXY");
    String exceptions = variable("NO_PROXY");
    if (proxy.isEmpty()
        || exceptions.equals("*")
        || LOOPBACK.matcher(config.getMasterUrl()).matches()) {
      return;
    }
    config.setHttpsProxy(proxy.contains("://") ? proxy : "http://" + proxy);
    config.setNoProxy(
        Arrays.stream(exceptions.split(",", -1))
            .map(entry -> entry.strip().replace("*", ""))
            .filter(entry -> !entry.isEmpty())
            .toArray(String[]::new));
  }

  private static String variable(String name) {
    String lowerCase = requireNonNullElse(System.getenv(name.toLowerCase(Locale.ROOT)), "");
    return requireNonNullElse(System.getenv(name), lowerCase).strip();
  }
}
