package dev.molt.internal.core.livescene;

import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.ChildKey;
import dev.molt.internal.core.scene.SceneFile;
import java.util.Map;

/**
 * A version of the open scene's file that was applied to the running game.
 *
 * @param actorIds the id of the live actor for each actor in the file
 * @param loads how many scenes the scripts had loaded when this version was applied. Once they load another, the game
 *     no longer shows this version
 */
@NotRewound
public record ShownVersion(SceneFile file, Map<ChildKey, Integer> actorIds, int loads) {}
