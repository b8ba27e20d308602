package dev.suture.runbooks.tkgi;

import org.jspecify.annotations.Nullable;

/**
 * A runtime config on the Director.
 *
 * @param id one version of it; null for Suture's own, which is known by its content instead
 */
public record ConfigRef(String name, @Nullable String id) {}
