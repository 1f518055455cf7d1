/** Internal. The names of keys, buttons and axes, and the actions that stand for them. Begin at {@code KeyNames}. */
@NullMarked
package dev.molt.internal.core.keys;

import org.jspecify.annotations.NullMarked;
