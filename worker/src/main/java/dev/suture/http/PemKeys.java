package dev.suture.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.settings.TextFile;
import dev.suture.settings.UserPaths;
import dev.suture.text.BadInputException;
import io.fabric8.kubernetes.client.internal.CertUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads the server's certificate chain and key from PEM files. */
public final class PemKeys {
  /** The store exists only in memory, and Java insists on a password. */
  static final String PASSWORD = "in-memory";

  private static final Pattern KEY =
      Pattern.compile(
          "-----BEGIN (RSA |EC |)PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END [A-Z ]+-----");

  private PemKeys() {}

  /** Throws {@link BadInputException} unless the files hold a certificate and its own key. */
  public static KeyStore load(ServerSettings.Tls tls, Path folder) {
    Path certificateFile = UserPaths.resolve(folder, tls.certificate());
    Path keyFile = UserPaths.resolve(folder, tls.key());
    String certificatePem = TextFile.read(certificateFile);
    String keyPem = TextFile.read(keyFile);
    try {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(certificatePem.getBytes(UTF_8)))
              .toArray(Certificate[]::new);
      PrivateKey key = key(keyPem, chain[0].getPublicKey().getAlgorithm(), certificatePem);
      if (isPair(chain[0], key)) {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("server", key, PASSWORD.toCharArray(), chain);
        return store;
      }
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw new BadInputException(
          "server.tls: %s and %s must be a PEM certificate and its unencrypted RSA or EC key"
              .formatted(certificateFile, keyFile));
    }
    throw new BadInputException(
        "server.tls: %s is not the key of %s".formatted(keyFile, certificateFile));
  }

  /** Java reads only PKCS #8. The Kubernetes client has readers for the two older forms. */
  private static PrivateKey key(String pem, String algorithm, String certificatePem)
      throws IOException, GeneralSecurityException {
    Matcher block = KEY.matcher(pem);
    if (!block.find()) {
      throw new InvalidKeySpecException("no unencrypted key");
    }
    if (block.group(1).isEmpty()) {
      byte[] der = Base64.getMimeDecoder().decode(block.group(2));
      return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(der));
    }
    KeyStore store =
        CertUtils.createKeyStore(
            encoded(certificatePem),
            null,
            encoded(block.group()),
            null,
            algorithm,
            PASSWORD,
            null,
            null);
    return (PrivateKey) store.getKey(store.aliases().nextElement(), PASSWORD.toCharArray());
  }

  private static String encoded(String pem) {
    return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
  }

  private static boolean isPair(Certificate certificate, PrivateKey key)
      throws GeneralSecurityException {
    String algorithm = key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    return signature.verify(signed);
  }
}
