/**
 * Internal. The engine's own terminal: what it prints, and the commands that it reads.
 * Begin at {@code Console}.
 */
@NullMarked
package dev.molt.internal.editor.console;

import org.jspecify.annotations.NullMarked;
