/** Sound effects and music, from {@link dev.molt.World#audio}. */
@NullMarked
package dev.molt.audio;

import org.jspecify.annotations.NullMarked;
