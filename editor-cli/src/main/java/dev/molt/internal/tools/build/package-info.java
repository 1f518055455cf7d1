/**
 * Internal. Compiles a project ahead of time: to ship it, or to test it.
 * Begin at {@code GameBuild} or {@code TestRun}.
 */
@NullMarked
package dev.molt.internal.tools.build;

import org.jspecify.annotations.NullMarked;
