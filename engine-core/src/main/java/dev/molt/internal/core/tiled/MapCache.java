package dev.molt.internal.core.tiled;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.World;
import dev.molt.internal.core.project.FileReads;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Caches the last good version of the maps that a world has used recently. A map is parsed again only if one of its
 * files has changed.
 */
@NotRewound
public final class MapCache {
    /**
     * The result of loading a map.
     *
     * @param map the latest version that could be read without an error, or null if there is none
     * @param files the assets that the result depends on, missing ones included
     */
    public record Result(@Nullable TiledMap map, Set<String> files) {
        /**
         * Whether a save of that asset may change the map. Any {@code .tiled-project} file may, as it can define
         * default values for the map's classes.
         */
        public boolean dependsOn(String asset) {
            return files.contains(asset) || asset.endsWith(TiledProjects.EXTENSION);
        }
    }

    private record Version(Result result, MapFiles files) {}

    private static final int MAX_MAPS = 16;

    /**
     * The cache belongs to the world and not to a component, so that restarting a level does not parse its map again.
     */
    private final Map<String, Version> versions = new LinkedHashMap<>(MAX_MAPS, 1, true);

    /**
     * Returns the map from the cache or its files. It logs a warning if they are bad, or use something that Molt cannot
     * show as Tiled does.
     */
    public Result load(World world, Project project, FileReads reads, String name) {
        return reads.read("the map " + name, Result.class, () -> fromDisk(world, project, name));
    }

    private Result fromDisk(World world, Project project, String name) {
        Version last = versions.get(name);
        if (last == null || !last.files.areUnchanged()) {
            MapFiles files = new MapFiles(project, name);
            try {
                TiledMap map = files.read();
                last = new Version(new Result(map, files.names()), files);
            } catch (MoltException problem) {
                world.warn(problem.getMessage()
                        + (last == null ? " The map is not shown." : " The map's last good version stays."));
                return new Result(last == null ? null : last.result.map, files.names());
            }
            versions.put(name, last);
            if (versions.size() > MAX_MAPS) {
                versions.remove(versions.keySet().iterator().next());
            }
        }
        requireNonNull(last.result.map).warnings().forEach(world::warn);
        return last.result;
    }
}
