/**
 * Internal. Sound. Begin at {@code LiveAudio}, which holds what the game has asked for. Between frames, {@code
 * VoiceScheduler} hands that to the {@code Mixer}'s thread, and {@code SoundLoader} reads the files on another.
 */
@NullMarked
package dev.molt.internal.core.audio;

import org.jspecify.annotations.NullMarked;
