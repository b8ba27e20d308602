package dev.suture.identity;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes tokens. They hold 256 random bits, so a plain hash is enough to store them. */
public final class Tokens {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Tokens() {}

  /** The prefix lets a secret scanner recognise one. */
  public static String newSecret() {
    return "suture_" + randomHex(32);
  }

  /** The public name of a token, which says nothing about its secret. */
  public static String newId() {
    return "t" + randomHex(6);
  }

  private static String randomHex(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
