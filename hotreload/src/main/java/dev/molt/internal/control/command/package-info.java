/**
 * Internal. The one set of commands, which the prompt, piped input, the socket and the windows all send. Begin at
 * {@code CommandRunner}. {@code Command} and {@code WorldEdit} list every command, and {@code EventFeed} tells the
 * windows what changed.
 */
@NullMarked
package dev.molt.internal.control.command;

import org.jspecify.annotations.NullMarked;
