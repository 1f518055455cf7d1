/**
 * Internal. The open scene as a document: its edits, their history, and its file.
 * Begin at {@code Document}.
 */
@NullMarked
package dev.molt.internal.control.document;

import org.jspecify.annotations.NullMarked;
