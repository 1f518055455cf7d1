/** Internal. The one set of commands. The prompt, piped input and the socket are thin fronts on it. */
@NullMarked
package dev.molt.internal.editor.command;

import org.jspecify.annotations.NullMarked;
