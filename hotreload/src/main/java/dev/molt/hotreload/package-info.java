/** Hot reloading for a game that has its own loop. */
@NullMarked
package dev.molt.hotreload;

import org.jspecify.annotations.NullMarked;
