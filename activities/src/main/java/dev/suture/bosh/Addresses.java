package dev.suture.bosh;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.suture.plan.Command;
import dev.suture.text.BadInputException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Addresses as operators write them. Errors never repeat one, since it may hold a password. */
public final class Addresses {
  private static final int SOCKS_PORT = 1080;
  private static final int HTTP_PORT = 80;
  private static final Pattern HAS_PORT = Pattern.compile("https://[^/]*:\\d+(/.*)?");

  private Addresses() {}

  /** Takes a host, {@code host:port} or a URL. Throws {@link BadInputException}. */
  public static HttpUrl https(String address, int defaultPort) {
    String text = address.contains("://") ? address.strip() : "https://" + address.strip();
    HttpUrl url = HttpUrl.parse(text);
    if (url == null || !url.isHttps()) {
      throw new BadInputException("an address must be HOST, HOST:PORT or https://HOST:PORT");
    }
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      throw new BadInputException("an address cannot hold a user or a password");
    }
    return HAS_PORT.matcher(text).matches() ? url : url.newBuilder().port(defaultPort).build();
  }

  /** Takes {@code socks5://} or {@code http://}. Throws {@link BadInputException}. */
  public static Proxy proxy(String address) {
    URI uri = proxyUri(address);
    if (uri.getScheme().equals("ssh+socks5")) {
      throw new BadInputException(
          "Suture does not open SSH tunnels. Run `%s`, and give the proxy as socks5://127.0.0.1:%d"
              .formatted(tunnel(uri).toShell(), SOCKS_PORT));
    }
    if (uri.getUserInfo() != null) {
      throw new BadInputException("a proxy that needs a password is not supported");
    }
    return switch (uri.getScheme()) {
      case "socks5", "socks5h" -> new Proxy(Proxy.Type.SOCKS, socket(uri, SOCKS_PORT));
      case "http" -> new Proxy(Proxy.Type.HTTP, socket(uri, HTTP_PORT));
      default -> throw malformedProxy();
    };
  }

  /** Whether a {@code NO_PROXY} list names the host: itself, a domain above it, or its network. */
  static boolean exempt(String host, String noProxy) {
    for (String entry : Splitter.on(',').trimResults().omitEmptyStrings().split(noProxy)) {
      String domain = entry.toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", "");
      if (entry.equals("*")
          || host.equals(domain)
          || host.endsWith("." + domain)
          || inNetwork(host, entry)) {
        return true;
      }
    }
    return false;
  }

  private static boolean inNetwork(String host, String cidr) {
    String ipv4 = "(\\d{1,3}\\.){3}\\d{1,3}";
    if (!host.matches(ipv4) || !cidr.matches(ipv4 + "/([12]?\\d|3[0-2])")) {
      return false;
    }
    int slash = cidr.indexOf('/');
    int hostBits = Integer.SIZE - Integer.parseInt(cidr.substring(slash + 1));
    return number(host) >> hostBits == number(cidr.substring(0, slash)) >> hostBits;
  }

  private static long number(String ipv4) {
    long number = 0;
    for (String octet : Splitter.on('.').split(ipv4)) {
      number = (number << Byte.SIZE) + Integer.parseInt(octet);
    }
    return number;
  }

  private static URI proxyUri(String address) {
    try {
      URI uri = new URI(address.strip());
      if (uri.getScheme() == null || uri.getHost() == null || uri.getPort() > 0xffff) {
        throw malformedProxy();
      }
      return uri;
    } catch (URISyntaxException e) {
      throw malformedProxy();
    }
  }

  private static Command tunnel(URI uri) {
    List<String> words = new ArrayList<>(List.of("ssh", "-N", "-D", "127.0.0.1:" + SOCKS_PORT));
    Matcher key =
        Pattern.compile("private-key=([^&]+)").matcher(requireNonNullElse(uri.getQuery(), ""));
    if (key.find()) {
      words.addAll(List.of("-i", key.group(1)));
    }
    if (uri.getPort() > 0) {
      words.addAll(List.of("-p", String.valueOf(uri.getPort())));
    }
    // The CLI's own default user.
    String user = requireNonNullElse(uri.getUserInfo(), "jumpbox").replaceFirst(":.*", "");
    words.add(user + "@" + uri.getHost());
    return new Command(words);
  }

  private static InetSocketAddress socket(URI uri, int defaultPort) {
    return InetSocketAddress.createUnresolved(
        uri.getHost(), uri.getPort() < 0 ? defaultPort : uri.getPort());
  }

  private static BadInputException malformedProxy() {
    return new BadInputException("a proxy must be socks5://HOST:PORT or http://HOST:PORT");
  }
}
