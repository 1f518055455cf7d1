/** Hot reloading for a game that has its own loop. Begin at {@link HotReload}. */
@NullMarked
package dev.molt.hotreload;

import org.jspecify.annotations.NullMarked;
