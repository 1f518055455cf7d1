/** Internal. The control socket, through which another terminal reaches a running engine. */
@NullMarked
package dev.molt.internal.editor.protocol;

import org.jspecify.annotations.NullMarked;
