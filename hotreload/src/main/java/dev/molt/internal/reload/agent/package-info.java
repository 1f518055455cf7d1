/**
 * Internal. What reloading needs for a program that has its own {@code main}: its sources, the files that must run as
 * they were built, and its threads. Begin at {@link FirstBuild}.
 */
@NullMarked
package dev.molt.internal.reload.agent;

import org.jspecify.annotations.NullMarked;
