package dev.suture.kubernetes;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientFactory;
import javax.net.ssl.HostnameVerifier;
import okhttp3.OkHttpClient;

/** The two things that fabric8 does not set on OkHttp. */
final class ClientFactory extends OkHttpClientFactory {
  private final Config config;

  ClientFactory(Config config) {
    this.config = config;
  }

  @Override
  protected void additionalConfig(OkHttpClient.Builder builder) {
    // It would otherwise repeat a write whose reply was lost, and hide that the first had landed.
    builder.retryOnConnectionFailure(false);

    String serverName = config.getTlsServerName();
    if (serverName != null) {
      HostnameVerifier verifier = builder.build().hostnameVerifier();
      builder.hostnameVerifier((host, session) -> verifier.verify(serverName, session));
    }
  }
}
