//! State that several Python objects, and several threads, hold together.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pyo3::prelude::*;
use pyo3::sync::RwLockExt;

pub struct Shared<T>(Arc<RwLock<T>>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + Sync> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(RwLock::new(value)))
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// For short work. Lets other Python threads run only while it has to wait.
    pub fn read(&self, py: Python<'_>) -> RwLockReadGuard<'_, T> {
        self.0.read_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self, py: Python<'_>) -> RwLockWriteGuard<'_, T> {
        self.0.write_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// For long work. Lets other Python threads run throughout.
    pub fn read_detached<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&T) -> R + Send) -> R {
        py.detach(|| work(&self.0.read().unwrap_or_else(PoisonError::into_inner)))
    }

    pub fn write_detached<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        py.detach(|| work(&mut self.0.write().unwrap_or_else(PoisonError::into_inner)))
    }
}
