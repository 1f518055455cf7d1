/**
 * Internal. Makes the clock, random numbers and hash order repeatable. Rewritten scripts call {@code ScriptChance},
 * {@code ScriptClock} and {@code OrderedCollections}. Begin at {@code SeededSources}.
 */
@NullMarked
package dev.molt.internal.core.chance;

import org.jspecify.annotations.NullMarked;
