import dev.molt.Input;
import dev.molt.World;
import dev.molt.kit.KeyBindings;

/** What the settings menu keeps between launches. */
record Settings(float music, float effects, boolean fullscreen, KeyBindings keys) {
    static Settings saved(World world) {
        return world.storage().readRecord("settings", new Settings(0.6f, 0.8f, false, new KeyBindings()));
    }

    static Settings current(World world, Input input) {
        return new Settings(
                world.audio().musicVolume(),
                world.audio().effectsVolume(),
                world.window().fullscreen(),
                KeyBindings.of(input));
    }

    void apply(World world, Input input) {
        world.audio().setMusicVolume(music);
        world.audio().setEffectsVolume(effects);
        world.window().setFullscreen(fullscreen);
        keys.applyTo(input);
    }

    void save(World world) {
        world.storage().writeRecord("settings", this);
    }
}
