package dev.molt.internal.core.tiled;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.scene.SceneCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds what a game would warn of when it shows a map, without running it. */
public final class MapCheck {
    private MapCheck() {}

    /** A sentence for each problem of the map of that name in assets/. */
    public static List<String> problems(Project project, String name) {
        TiledMap map;
        try {
            map = new MapFiles(project, name).read();
        } catch (MoltException refusal) {
            return List.of(notShown(refusal));
        }
        List<String> problems = new ArrayList<>(map.warnings());
        problems.addAll(missingImages(project, map));
        SceneCache scenes = new SceneCache(project);
        for (String type : objectClasses(map)) {
            try {
                scenes.requireExisting(type);
            } catch (MoltException missing) {
                problems.add("Objects of the class '" + type + "' are not placed. " + missing.getMessage());
            }
        }
        return problems;
    }

    /** Returns those of the {@link #problems} that break the game: the map cannot be read, or an image is missing. */
    public static List<String> errors(Project project, String name) {
        try {
            return missingImages(project, new MapFiles(project, name).read());
        } catch (MoltException refusal) {
            return List.of(notShown(refusal));
        }
    }

    private static String notShown(MoltException refusal) {
        return refusal.getMessage() + " The map is not shown.";
    }

    private static List<String> missingImages(Project project, TiledMap map) {
        return images(map).stream()
                .flatMap(image -> project.whyUnreadable(image).stream())
                .toList();
    }

    private static List<String> images(TiledMap map) {
        Stream<String> ofTiles = map.tiles().stream()
                .filter(Objects::nonNull)
                .map(tile -> tile.picture().image().asset());
        Stream<String> ofLayers = map.layers().stream()
                .map(layer -> layer instanceof Layer.Image shown && shown.image() != null
                        ? shown.image().asset()
                        : "");
        return distinctNames(Stream.concat(ofTiles, ofLayers));
    }

    private static List<String> objectClasses(TiledMap map) {
        return distinctNames(map.objects().values().stream().map(TiledObject::type));
    }

    private static List<String> distinctNames(Stream<String> names) {
        return names.filter(name -> !name.isEmpty()).distinct().toList();
    }
}
