package dev.suture.runbooks.tkgi;

import org.jspecify.annotations.Nullable;

/**
 * Where the os-conf release comes from when the Director lacks it.
 *
 * @param file a tarball on the worker; null to have the Director download the release
 */
public record OsConf(@Nullable String file, String sha1) {
  public static final String NAME = "os-conf";
  public static final String VERSION = "22.2.1";
  public static final String JOB = "pre-start-script";
  public static final String SHA1 = "daf34e35f1ac678ba05db3496c4226064b99b3e4";
  static final String URL =
      "https://bosh.io/d/github.com/cloudfoundry/os-conf-release?v=" + VERSION;
}
