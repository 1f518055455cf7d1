/** What script authors use. Everything here is called on the game thread. */
@NullMarked
package dev.molt;

import org.jspecify.annotations.NullMarked;
