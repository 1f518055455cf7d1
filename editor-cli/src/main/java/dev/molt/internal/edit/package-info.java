/** Internal. The open scene as a document: its edits, their history, and its file. */
@NullMarked
package dev.molt.internal.edit;

import org.jspecify.annotations.NullMarked;
