package dev.suture.runbooks.osimage;

import java.util.Map;

/**
 * The exact release and images that a plan pins.
 *
 * @param kubernetesVersion what the resolver rewrites the Cluster's version to
 * @param images the name of each pool's OSImage, by pool
 */
public record Destination(String release, String kubernetesVersion, Map<String, String> images) {}
