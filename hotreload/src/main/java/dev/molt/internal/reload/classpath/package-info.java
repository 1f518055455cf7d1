/**
 * Internal. What scripts see besides each other: the JDK, Molt's API, and the libraries of the project or its host.
 * Begin at {@link ClassPath}.
 */
@NullMarked
package dev.molt.internal.reload.classpath;

import org.jspecify.annotations.NullMarked;
