package dev.suture.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.settings.TextFile;
import dev.suture.settings.UserPaths;
import dev.suture.text.BadInputException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.CertUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.util.Base64;
import java.util.Collections;

/** Loads the server's certificate and key, with the PEM reader that kubeconfigs go through. */
public final class PemKeys {
  /** The store exists only in memory, and Java insists on a password. */
  static final String PASSWORD = "in-memory";

  private PemKeys() {}

  /** Throws {@link BadInputException} unless the files hold a certificate and its own key. */
  public static KeyStore load(ServerSettings.Tls tls, Path folder) {
    Path certificateFile = UserPaths.resolve(folder, tls.certificate());
    Path keyFile = UserPaths.resolve(folder, tls.key());
    String certificate = encoded(certificateFile);
    String key = encoded(keyFile);
    try {
      String algorithm = Config.getKeyAlgorithm(null, key);
      KeyStore store =
          CertUtils.createKeyStore(certificate, null, key, null, algorithm, PASSWORD, null, null);
      if (isPair(store)) {
        return store;
      }
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw new BadInputException(
          "server.tls: %s and %s must be a PEM certificate and an unencrypted RSA or EC key"
              .formatted(certificateFile, keyFile));
    }
    throw new BadInputException(
        "server.tls: %s is not the key of %s".formatted(keyFile, certificateFile));
  }

  private static boolean isPair(KeyStore store) throws GeneralSecurityException {
    String alias = Collections.list(store.aliases()).get(0);
    PrivateKey key = (PrivateKey) store.getKey(alias, PASSWORD.toCharArray());
    String algorithm = key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(store.getCertificate(alias).getPublicKey());
    return signature.verify(signed);
  }

  private static String encoded(Path file) {
    return Base64.getEncoder().encodeToString(TextFile.read(file).getBytes(UTF_8));
  }
}
