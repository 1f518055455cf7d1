package dev.molt.internal.core.sheet;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of an exported sheet. It never changes, so all sprites and snapshots share it.
 *
 * @param frames in the file's order; never empty
 * @param stills an animation of one frame for each frame's name
 * @param warnings the faults that leave the rest of the file usable, each with its place
 */
@NotRewound
public record SpriteSheet(
        List<SheetFrame> frames,
        Map<String, FrameSequence> animations,
        Map<String, FrameSequence> stills,
        List<String> warnings) {

    /** Whether the asset is a .json sprite sheet, as Aseprite and TexturePacker export it, and not a plain image. */
    public static boolean isExport(@Nullable String asset) {
        return asset != null
                && asset.regionMatches(true, asset.length() - ".json".length(), ".json", 0, ".json".length());
    }

    /**
     * Returns the animation of that name. If there is none, it returns a one-frame animation of the frame of that name,
     * or else null.
     */
    public @Nullable FrameSequence find(@Nullable String name) {
        FrameSequence animation = animations.get(name);
        return animation != null ? animation : stills.get(name);
    }
}
