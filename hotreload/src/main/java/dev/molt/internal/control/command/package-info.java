/**
 * Internal. The one set of commands. The prompt, piped input and the socket are thin fronts on it.
 * Begin at {@code Commands}; {@code Verb} lists every command.
 */
@NullMarked
package dev.molt.internal.control.command;

import org.jspecify.annotations.NullMarked;
