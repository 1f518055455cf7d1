/**
 * Follows renames that nobody has marked. {@code RenameFinder} recognises one in a save, and {@code KnownRenames} adds
 * {@code @FormerName} to the compiled classes, so that everything else treats it as marked.
 */
@NullMarked
package dev.molt.internal.reload.rename;

import org.jspecify.annotations.NullMarked;
