package dev.molt.internal.core.audio;

/**
 * Makes daemon threads that inherit nothing from the game thread. An inherited context class loader or
 * {@code InheritableThreadLocal} value would keep old script classes loaded after a reload.
 */
final class SoundThreads {
    private SoundThreads() {}

    static Thread create(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(SoundThreads.class.getClassLoader());
        return thread;
    }
}
