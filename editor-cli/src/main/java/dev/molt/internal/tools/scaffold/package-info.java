/**
 * Internal. Writes new projects, new scripts and the files that IDEs need, and never over a user's file.
 * Begin at {@code Scaffold}.
 */
@NullMarked
package dev.molt.internal.tools.scaffold;

import org.jspecify.annotations.NullMarked;
