/**
 * Internal. Finds what is wrong with a project, without running any of its code.
 * Begin at {@code ProjectCheck}.
 */
@NullMarked
package dev.molt.internal.tools.check;

import org.jspecify.annotations.NullMarked;
