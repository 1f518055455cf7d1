package dev.molt.internal.core.world;

import dev.molt.MoltException;
import dev.molt.internal.core.project.FileReads;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.CatchUp;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.sheet.SheetCache;
import dev.molt.internal.core.tiled.MapCache;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a game without being part of it: its files, settings, scripts and host. Going back in time changes
 * none of this.
 */
@NotRewound
public final class WorldContext {
    private final Project project;
    private final ScriptList scripts;
    private final FrameTimes frameTimes = new FrameTimes(1000);
    private final DrawTimes drawTimes = new DrawTimes();
    private final PreviewClock previewClock = new PreviewClock();
    private final CatchUp catchUp = new CatchUp();
    private final FileReads fileReads = new FileReads();
    private final MapCache maps = new MapCache();
    private final SheetCache sheets = new SheetCache();
    private final RealWindow realWindow;
    private volatile Settings settings;
    private @Nullable SettingsFile settingsFile;
    private List<Object> hostObjects = List.of();
    private boolean isHosted;

    WorldContext(Project project, Settings settings, ScriptList scripts) {
        this.project = project;
        this.settings = settings;
        this.scripts = scripts;
        realWindow = new RealWindow(settings);
    }

    public Project project() {
        return project;
    }

    public ScriptList scripts() {
        return scripts;
    }

    public FrameTimes frameTimes() {
        return frameTimes;
    }

    public DrawTimes drawTimes() {
        return drawTimes;
    }

    public PreviewClock previewClock() {
        return previewClock;
    }

    public FileReads fileReads() {
        return fileReads;
    }

    public MapCache maps() {
        return maps;
    }

    public SheetCache sheets() {
        return sheets;
    }

    public CatchUp catchUp() {
        return catchUp;
    }

    public RealWindow realWindow() {
        return realWindow;
    }

    /** Returns the present settings. Any thread may call this. */
    public Settings settings() {
        return settings;
    }

    /** Makes this world read its settings from the given molt.json again whenever play begins or a scene is built. */
    public void readSettingsFrom(SettingsFile file) {
        settingsFile = file;
    }

    /**
     * Reads the input actions and the gamepads' dead zone from molt.json again. It does nothing unless
     * {@link #readSettingsFrom} has been called.
     */
    public void rereadInputSettings() {
        if (settingsFile != null) {
            settings = settings.withInput(settingsFile.rereadInput());
        }
    }

    /** Returns why molt.json was refused when it was last read, if it was. */
    public Optional<String> settingsError() {
        return Optional.ofNullable(settingsFile).flatMap(SettingsFile::error);
    }

    /** What scripts can ask for with {@link World#host}. */
    public List<Object> hostObjects() {
        return hostObjects;
    }

    /**
     * Marks the world as embedded in a host program, and sets the objects that scripts can get with {@link World#host}.
     * The list may be empty.
     */
    public void setHostObjects(List<Object> objects) {
        hostObjects = objects;
        isHosted = true;
    }

    /** Whether another program embeds this world, and so may read or change it between any two frames. */
    public boolean isHosted() {
        return isHosted;
    }

    <T> T hostObject(Class<T> type) {
        for (Object candidate : hostObjects) {
            if (type.isInstance(candidate)) {
                return type.cast(candidate);
            }
        }
        throw new MoltException("No host game has given this world a " + type.getSimpleName()
                + ". Pass one to HotReload.open or Engine.openBuilt.");
    }

    Settings latestSettings() {
        return settingsFile == null ? settings : settingsFile.reread();
    }

    void setSettings(Settings next) {
        settings = next;
    }
}
