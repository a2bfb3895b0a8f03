// Nim and games on graphs

// Games that need search

// Games on one or two numbers

export {};
