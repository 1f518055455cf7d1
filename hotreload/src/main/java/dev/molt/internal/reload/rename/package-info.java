/**
 * Internal. Detects renames that have no {@code @FormerName}. {@link RenameFinder} recognises one in a save, and
 * {@link KnownRenames} adds the annotation to the compiled classes, so that all other code treats it as written.
 */
@NullMarked
package dev.molt.internal.reload.rename;

import org.jspecify.annotations.NullMarked;
